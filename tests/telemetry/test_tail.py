import json

from msgspec.structs import replace

from gaiden_platform.formats import SAVE_ORDERED
from gaiden_save.book import GIFT
from tests.commands import gaiden, printed
from tests.telemetry.kit import careers, entries, steps, stock


def tail(*options, limit):
    output = printed("tail", "--from-start", "--json", "--limit", limit, *options)
    return [json.loads(line) for line in output.splitlines()]


def test_a_type_narrows_the_lines_and_their_events(store):
    deaths = [
        (match, version, [{"type": name, **event._asdict()} for name, event in step.events if name == "died"])
        for match, version, _, step in steps(careers()[2].records)
        if "died" in dict(step.events)
    ]

    lines = tail("--bots", "--type", "died", limit=len(deaths))

    assert [(line["match"], line["version"], line["events"]) for line in lines] == deaths


def test_it_can_follow_one_match(embedded_store):
    last = steps()[-1]

    lines = tail("--match", last.stream, "--ruleset", "tactics", limit=last.version + 1)

    assert [line["version"] for line in lines] == list(range(last.version + 1))
    assert lines[-1]["result"] == last.state.ending.result


def test_without_json_a_line_sums_up_its_events(embedded_store):
    line = printed("tail", "--from-start", "--limit", 1)

    assert f"player match {steps()[0].stream}    0 began: hero_entered×3" in line


def test_gifts_can_be_followed_and_a_later_releases_field_stops_nothing(tmp_path, adopt):
    adopt({"GAIDEN_DATA": tmp_path})
    first, fields = entries()[0], [5, "gift", "more"]
    gift = replace(first.state, order=GIFT, facts=[("gold_changed", fields)])
    stock([first, first._replace(version=1, topic=SAVE_ORDERED, state=gift)])

    (line,) = tail("--type", "gift", limit=1)

    assert (line["version"], line["events"]) == (1, [{"type": "gold_changed", "fields": fields}])


def test_a_misspelt_type_is_refused_rather_than_waited_for(embedded_store):
    done = gaiden("tail", "--type", "dide")

    assert (done.code, "died" in done.err) == (2, True)
