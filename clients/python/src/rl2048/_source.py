"""What it takes to open an agent in a child process, as often as needed."""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from ._child import PROGRAM, Child, Kind, Message, to_json


@dataclass(eq=False)
class Source:
    name: str | None
    """None is the best agent at hand for each board."""
    rules: dict[str, object]
    folder: str = field(default_factory=os.getcwd)
    models: dict[str, bytes] | None = None
    """Once they are kept, the files of its models by their names. The shipped ones need none."""
    tables: dict[str, bytes] = field(default_factory=dict)

    def open(self, child: Child) -> Message:
        request = {"name": self.name, "folder": self.folder, "rules": self.rules}
        if self.models:
            with TemporaryDirectory() as folder:
                copies = {name: Path(folder, str(number)) for number, name in enumerate(self.models)}
                for name, path in copies.items():
                    path.write_bytes(self.models[name])
                opened = child.call(Kind.OPEN_AGENT, text=to_json(request | {"copies": copies}))
        else:
            opened = child.call(Kind.OPEN_AGENT, text=to_json(request))
        for name, weights in self.tables.items():
            child.call(Kind.SET_TABLE, opened.handle, name.encode(), weights)
        return opened

    def keep(self, child: Child) -> None:
        """Copies the weights that the child has loaded, since a run may overwrite their files."""
        if self.models is not None:
            return
        names, models = json.loads(child.open(self).text)["files"] or [], {}
        for name in names:
            with TemporaryDirectory() as folder:
                path = Path(folder, "model.safetensors")
                child.call(Kind.COPY_MODEL, self, to_json({"name": name, "path": path}))
                models[name] = path.read_bytes()
        # No file can appear in that folder and hide a shipped model.
        self.models, self.folder = models, str(PROGRAM.parent)
