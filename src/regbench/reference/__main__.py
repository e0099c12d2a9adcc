import json

from regbench.pipeline.config.schema import config_schema
from regbench.pipeline.paths import workflow_home
from regbench.reference.pages import SCHEMA, reference_pages

checkout = workflow_home()
if not (checkout / "docs").is_dir():
    raise SystemExit("The reference can only be written in a checkout of regbench.")
(checkout / SCHEMA).write_text(json.dumps(config_schema(), indent=1) + "\n", "utf-8")
for path, text in reference_pages(checkout).items():
    path.write_text(text, "utf-8")
