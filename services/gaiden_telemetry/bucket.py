"""A copy of the lake in an S3-compatible bucket, for outside readers and for a replica with an empty disk."""

import time
from datetime import timedelta
from urllib.parse import urlsplit

import msgspec
import structlog

from gaiden_platform.settings import BadInput, Settings
from gaiden_telemetry.lake import MANIFEST, Lake, Manifest, is_part, read_manifest

RETRIES = 2
FETCH_S = 200  # Nothing is served meanwhile, and the startup probe gives up after 300.

logger = structlog.get_logger()


class Bucket:
    """Every method blocks."""

    def __init__(self, settings: Settings, lake: Lake) -> None:
        from obstore.store import S3Store

        url = urlsplit(settings.s3_url)
        if url.scheme != "s3" or not url.netloc:
            raise BadInput(f"GAIDEN_S3_URL is {settings.s3_url!r}: expected s3://BUCKET/PREFIX")
        # Without them the client would go looking for the host's own credentials.
        if not (settings.s3_key and settings.s3_secret):
            raise BadInput("GAIDEN_S3_URL needs GAIDEN_S3_KEY and GAIDEN_S3_SECRET")
        endpoint = settings.s3_endpoint.rstrip("/") or f"https://s3.{settings.s3_region}.amazonaws.com"
        if not endpoint.startswith(("http://", "https://")):
            raise BadInput(
                f"GAIDEN_S3_ENDPOINT is {endpoint!r}: expected a URL that begins http:// or https://"
            )
        self._lake = lake
        self._published: Manifest | None = None
        self._objects = S3Store(
            url.netloc,
            prefix=url.path.strip("/") or None,
            endpoint=endpoint,
            region=settings.s3_region,
            access_key_id=settings.s3_key,
            secret_access_key=settings.s3_secret,
            client_options={"allow_http": endpoint.startswith("http://")},
            retry_config={"max_retries": RETRIES, "retry_timeout": timedelta(seconds=10)},
        )

    def fetch(self) -> None:
        """Fills an empty lake. If the bucket cannot in time, the store will, only more slowly."""
        from obstore.exceptions import BaseError

        deadline = time.monotonic() + FETCH_S
        with self._lake.writing() as local:
            if local.parts:
                return
            try:
                manifest = read_manifest(bytes(self._objects.get(MANIFEST).bytes()))
                if manifest and all(is_part(part.path) for part in manifest.parts):
                    for part in manifest.parts:
                        if time.monotonic() >= deadline:
                            logger.warning("the bucket takes too long to read", files=len(manifest.parts))
                            return
                        file = self._lake.staging / part.path.rpartition("/")[2]
                        file.write_bytes(self._objects.get(part.path).bytes())
                    self._lake.commit(manifest)
            except FileNotFoundError:
                logger.info("the bucket holds no telemetry to start from")
            except BaseError as error:
                logger.warning("the bucket could not be read", error=str(error).partition("\n")[0])

    def publish(self) -> None:
        """Makes the bucket the same as the lake, whatever an interrupted attempt left in it."""
        with self._lake.reading() as manifest:
            if manifest == self._published:
                return
            wanted = {part.path for part in manifest.parts}
            present = {
                item["path"] for page in self._objects.list() for item in page if is_part(item["path"])
            }
            # As in the folder, the old go first: an outside reader may miss rows but never counts them twice.
            if stale := sorted(present - wanted):
                self._objects.delete(stale)
            for path in sorted(wanted - present):
                self._objects.put(path, self._lake.folder / path)
            self._objects.put(MANIFEST, msgspec.json.encode(manifest))
            self._published = manifest
