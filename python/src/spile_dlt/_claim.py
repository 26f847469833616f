"""Shows Spile that a delta's subscription is this pipeline's, where dlt's state has no position in it."""

from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

import dlt

from ._pool import borrow
from ._state import KEY


def claim(request: Mapping[str, object], table: str | None) -> dict[str, object]:
    """What to add to the request for rows. The working folder keeps it, since a load that fails stores no state."""
    pipeline = dlt.current.pipeline()
    file = Path(pipeline.working_dir, "spile", quote(f"{request['factory']} {request['resource']}", safe=""))
    stored = dlt.current.resource_state().get(KEY)
    known = stored["state"] if stored else file.read_text() if file.exists() else None
    may_claim = "ANY" if request["take_over"] or _is_refreshed(table) else "INHERITED" if _is_erpls() else "NO_OTHER"
    with borrow() as process:
        claimed = process.ask({**request, "do": "claim", "claim": known, "may_claim": may_claim})["claim"]
        process.end()
    file.parent.mkdir(exist_ok=True)
    draft = file.with_name(file.name + ".new")
    draft.write_text(claimed)
    draft.replace(file)
    return {"claim": claimed, "may_claim": may_claim}


def _is_refreshed(table: str | None) -> bool:
    """A refresh is dlt's reload, and drops Spile's state."""
    package = dlt.current.load_package_state()["state"]
    return any(
        each["name"] == table for each in (*package.get("dropped_tables", []), *package.get("truncated_tables", []))
    )


def _is_erpls() -> bool:
    """Whether erpl-dlt has followed this delta over OData, and Spile has not yet."""
    state = dlt.current.resource_state()
    return "delta_token" in state and KEY not in state
