"""Against moto's S3 server on loopback, always with an explicit endpoint and credentials."""

import os
import secrets
import shutil
from itertools import count
from types import SimpleNamespace

import boto3
import polars
import pytest
from moto.server import ThreadedMotoServer
from obstore.exceptions import BaseError

from gaiden_cli.processes import Gaiden, free_port
from gaiden_platform.settings import BadInput, load_settings
from gaiden_telemetry.bucket import Bucket
from gaiden_telemetry.lake import MANIFEST, Lake
from tests.telemetry.kit import caught_up, eventually, expected_totals, records, stock, totals

LOGIN = {"aws_access_key_id": "key", "aws_secret_access_key": "secret"}


@pytest.fixture(scope="module")
def endpoint():
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    yield f"http://127.0.0.1:{server.get_host_and_port()[1]}"
    server.stop()


@pytest.fixture
def bucket(endpoint, monkeypatch):
    """Ask for it after the store, whose fixture clears the settings."""
    bucket = boto3.resource("s3", "us-east-1", endpoint_url=endpoint, **LOGIN).Bucket(secrets.token_hex(8))
    bucket.create()
    settings = {"URL": f"s3://{bucket.name}/game", "ENDPOINT": endpoint, "KEY": "key", "SECRET": "secret"}
    for name, value in settings.items():
        monkeypatch.setenv(f"GAIDEN_S3_{name}", value)
    return bucket


def keys(bucket):
    return {item.key.removeprefix("game/") for item in bucket.objects.all()}


def commands_in(bucket, endpoint):
    options = LOGIN | {"aws_endpoint_url": endpoint, "aws_region": "us-east-1", "aws_allow_http": "true"}
    source = f"s3://{bucket.name}/game/commands/"
    return polars.read_parquet(
        source, hive_partitioning=True, storage_options=options, credential_provider=None
    )


def test_the_service_fills_a_bucket_that_polars_opens(store, bucket, endpoint, request, tmp_path):
    settings = {name: value for name, value in os.environ.items() if name.startswith("GAIDEN_")}
    arguments = ["serve"]
    if not load_settings().embedded:
        # Other tests' games share the cluster's servers, so this service gets a bus and a cache of its own.
        arguments, settings = ["service", "telemetry"], request.getfixturevalue("servers") | settings

    with Gaiden(arguments, settings, tmp_path / "log") as service:
        service.wait_until_ready()
        eventually(lambda: any(key.startswith("commands/") for key in keys(bucket)))

    assert len(commands_in(bucket, endpoint)) == expected_totals(records())[0]


@pytest.fixture
def servers():
    from tests.conftest import empty_servers

    with empty_servers() as settings:
        yield settings


def test_the_bucket_follows_a_rebuild_and_keeps_what_is_not_telemetry(embedded_store, bucket):
    bucket.put_object(Key="game/events/notes.txt", Body=b"mine")
    lake = caught_up()
    copy = Bucket(load_settings(), lake)
    copy.publish()

    lake.empty()
    caught_up()
    copy.publish()

    assert keys(bucket) == {MANIFEST, "events/notes.txt", *(part.path for part in lake.manifest().parts)}


def test_an_empty_disk_is_filled_from_the_bucket_and_carries_on(empty_store, bucket):
    stock(records()[:100])
    lake = caught_up()
    Bucket(load_settings(), lake).publish()
    shutil.rmtree(lake.folder)

    Bucket(load_settings(), lake).fetch()

    assert totals(lake) == expected_totals(records()[:100])
    stock(records()[100:])
    assert totals() == expected_totals(records())


def test_a_bucket_that_takes_too_long_gives_way_to_the_store(embedded_store, bucket, monkeypatch):
    lake = caught_up()
    Bucket(load_settings(), lake).publish()
    shutil.rmtree(lake.folder)
    clock = SimpleNamespace(monotonic=count(step=90).__next__)  # Two files arrive in time.
    monkeypatch.setattr("gaiden_telemetry.bucket.time", clock)

    Bucket(load_settings(), lake).fetch()

    assert not lake.manifest().parts
    assert totals() == expected_totals(records())
    assert not list(lake.staging.iterdir())


def test_a_bucket_that_is_away_stops_nothing(embedded_store, bucket):
    shutil.rmtree(load_settings().parquet_folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GAIDEN_S3_ENDPOINT", f"http://127.0.0.1:{free_port()}")
        away = Bucket(load_settings(), Lake(load_settings().parquet_folder))

    away.fetch()
    assert totals() == expected_totals(records())
    with pytest.raises(BaseError):
        away.publish()


@pytest.mark.parametrize(
    ("name", "value"), [("URL", "bucket/game"), ("SECRET", ""), ("ENDPOINT", "localhost")]
)
def test_a_bad_setting_is_named(embedded_store, bucket, monkeypatch, tmp_path, name, value):
    monkeypatch.setenv(f"GAIDEN_S3_{name}", value)

    with pytest.raises(BadInput, match=f"GAIDEN_S3_{name}"):
        Bucket(load_settings(), Lake(tmp_path))
