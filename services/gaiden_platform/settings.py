"""Every setting. Each is read from the variable `GAIDEN_` plus its name in capitals."""

import os
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta

PREFIX = "GAIDEN_"


class BadInput(Exception):
    """A mistake in what the operator asked for. The message names the place and the cause."""


def bad_url(setting: str) -> BadInput:
    """A parser's own message would quote the URL, and so put its password in the logs."""
    return BadInput(
        f"{setting} is not a valid URL: check its scheme and port, and percent-encode its password"
    )


class Settings(msgspec.Struct, frozen=True):
    host: str = "127.0.0.1"
    port: Annotated[int, Meta(ge=0, le=65535)] = 8000
    data: str = ".run/data"  # The embedded store's folder.
    parquet: str = ""  # Telemetry's folder, if not `telemetry` under `data`.
    postgres_url: str = ""  # Setting this or the next picks the cluster.
    nats_url: str = ""
    redis_url: str = ""
    replica: str = ""  # This process's name among its peers, if not its host's name and its port.
    origins: str = ""  # The game's own public origins, separated by commas, if a proxy rewrites `Host`.
    proxies: str = "127.0.0.1"  # Addresses or networks whose X-Forwarded headers are believed.
    rate_scale: Annotated[float, Meta(gt=0, le=1e9)] = 1.0
    commit_ms: Annotated[float, Meta(ge=0, le=1000)] = 8.0  # How long a commit waits to fill.
    resident: Annotated[int, Meta(ge=1)] = 12_000  # Matches, or saves, that a replica keeps in memory.
    session_days: Annotated[float, Meta(gt=0, le=400)] = 90.0  # Counted from a session's last use.
    room_minutes: Annotated[float, Meta(gt=0, le=1440)] = 30.0  # How long a room waits to start.
    grace_s: Annotated[float, Meta(ge=3, le=3600)] = 12.0  # Before a bot plays for a player who has dropped.
    otlp_url: Annotated[str, Meta(pattern=r"^(https?://\S+)?$")] = ""  # The collector that traces go to.
    trace_rate: Annotated[float, Meta(ge=0, le=1)] | None = None  # The share of requests that are traced.
    query_s: Annotated[int, Meta(ge=1, le=86_400)] = 60  # The longest that an analyst's query may run.
    query_mb: Annotated[int, Meta(ge=64, le=1 << 20)] = 1024  # The memory that it may use.
    s3_url: str = ""  # s3://BUCKET/PREFIX, where telemetry keeps a copy of its Parquet files.
    s3_endpoint: str = ""  # The URL of the storage service, if it is not Amazon's.
    s3_region: str = "us-east-1"
    s3_key: str = ""
    s3_secret: str = ""

    @property
    def embedded(self) -> bool:
        return not (self.postgres_url or self.nats_url)

    @property
    def traced_share(self) -> float:
        if self.trace_rate is None:
            return 0.001 if self.otlp_url else 0.0
        return self.trace_rate

    @property
    def parquet_folder(self) -> Path:
        return Path(self.parquet) if self.parquet else Path(self.data, "telemetry")


def load_settings(data: Path | None = None, **options: object) -> Settings:
    """Options that are not None win over the environment, and `data` picks that embedded store."""
    if data is not None:
        options |= {"data": str(data), "postgres_url": "", "nats_url": "", "parquet": ""}
    values: dict[str, Any] = {}
    for field in msgspec.structs.fields(Settings):
        place, value = f"--{field.name}", options.get(field.name)
        if value is None:
            place = PREFIX + field.name.upper()
            value = os.environ.get(place, "").strip() or field.default
        try:
            values[field.name] = msgspec.convert(value, field.type, strict=False)
        except msgspec.ValidationError as error:
            raise BadInput(f"{place} is {value!r}: {error}") from None
    return Settings(**values)
