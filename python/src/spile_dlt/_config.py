"""What dlt fills in from its files and variables. Spile checks the values."""

from typing import Any

from dlt.common.configuration import configspec
from dlt.common.configuration.specs import BaseConfiguration, CredentialsConfiguration
from dlt.common.typing import TSecretStrValue

# erpl-dlt's, so that its secrets.toml and its variables go on working.
SECTION = "erpl_dlt"


@configspec
class Credentials(CredentialsConfiguration):
    def given(self) -> dict[str, str]:
        """The fields that have a value."""
        return {name: value for name, value in self.items() if value is not None}

    def __str__(self) -> str:
        return f"{type(self).__name__}({', '.join(self.given())})"


@configspec
class SapRfcCredentials(Credentials):
    """A logon over RFC. With no field at all, Spile takes its stored secret."""

    ashost: str | None = None
    sysnr: str | None = None
    client: str | None = None
    user: str | None = None
    password: TSecretStrValue | None = None
    lang: str | None = None
    mshost: str | None = None
    msserv: str | None = None
    sysid: str | None = None
    group: str | None = None
    gwhost: str | None = None
    gwserv: str | None = None
    saprouter: str | None = None
    dest: str | None = None
    mysapsso2: TSecretStrValue | None = None
    snc_mode: str | None = None
    snc_myname: str | None = None
    snc_partnername: str | None = None
    snc_lib: str | None = None
    snc_qop: str | None = None


@configspec
class ODataCredentials(Credentials):
    """A logon over HTTP, which is sent to the origin of `base_url` alone. A token wins over a user."""

    base_url: str | None = None
    username: str | None = None
    password: TSecretStrValue | None = None
    token: TSecretStrValue | None = None
    token_url: str | None = None
    client_id: str | None = None
    client_secret: TSecretStrValue | None = None
    oauth_scope: str | None = None
    client: str | None = None
    language: str | None = None
    ca_file: str | None = None
    proxy: str | None = None
    proxy_username: str | None = None
    proxy_password: TSecretStrValue | None = None
    timeout: str | None = None


@configspec
class ErplSettings(BaseConfiguration):
    """How a source is read."""

    # These tune the DuckDB of erpl-dlt, and have no effect.
    batch_size: int | None = None
    duckdb_threads: int | None = None
    database_path: str | None = None
    extension_dir: str | None = None
    allow_unsigned_extensions: bool | None = None
    custom_extension_repository: str | None = None

    secret: str | None = None
    """A secret that Spile has stored, to use in place of any credentials."""
    spile_settings: dict[str, Any] | None = None
    """What `SET` would set in SQL, by name."""
    times_as_text: bool = False
    """For a destination that has no time 24:00:00."""
    take_over: bool = False
    """Starts a delta anew although another destination has its subscription, and so ends that one's."""
    max_processes: int = 2
    """The most resources of the source that are read at once."""
