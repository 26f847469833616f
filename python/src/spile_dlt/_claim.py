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
    takes_over = bool(request["take_over"]) or (stored is None and _was_loaded(table))
    with borrow() as process:
        claimed = process.ask({**request, "do": "claim", "claim": known, "takes_over": takes_over})["claim"]
        process.end()
    file.parent.mkdir(exist_ok=True)
    draft = file.with_name(file.name + ".new")
    draft.write_text(claimed)
    draft.replace(file)
    return {"claim": claimed, "takes_over": takes_over}


def _was_loaded(table: str | None) -> bool:
    """By erpl-dlt, or before a refresh, which drops Spile's state."""
    schema = dlt.current.source_schema()
    dropped = dlt.current.load_package_state()["state"].get("dropped_tables", [])
    loaded = [each["name"] for each in (*dropped, *schema.data_tables(seen_data_only=True))]
    return table in loaded
