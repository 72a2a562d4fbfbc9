"""Write what the pipeline restates of the CLI: parameters, their defaults and help, and image names."""

import inspect
import json
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any, get_args

from containers.images import COMMANDS, REGISTRY, VARIANTS, VERSION, image

from motifprint.cli.main import app
from motifprint.settings.base import Seeded, Settings, flag
from motifprint.settings.compare_samples import CompareSettings
from motifprint.settings.explain_model import ExplainSettings
from motifprint.settings.match_motifs import MatchSettings
from motifprint.settings.run import EXPLAINING, SCANNING, Chain, RunSettings
from motifprint.settings.scan_motifs import ScanSettings
from motifprint.settings.train_maresnet import MaresnetData

PIPELINE = Path(__file__).parent
NOTICE = "Written by generate.py: run `make nextflow-config`, and do not edit."

Parameter = dict[str, Any]  # as a JSON schema

PROGRAMS = {command.name: command.callback for command in app.registered_commands if command.callback}
# The parameters that go to every command with an option of their name.
PASSED_ON = ("seed", "taxon")


def departures(settings: Settings, defaults: Settings) -> list[str]:
    """The options that turn `defaults` into `settings`."""
    changed = {name: value for name, value in asdict(settings).items() if value != getattr(defaults, name)}
    return [
        flag(name if value else f"no_{name}") if isinstance(value, bool) else f"{flag(name)} {value}"
        for name, value in changed.items()
    ]


# Where `motifprint run` departs from a command's defaults.
AS_IN_RUN = {
    "train-maresnet": departures(Chain().dataset, MaresnetData()),
    "scan-motifs": departures(SCANNING, ScanSettings()),
    "explain-model": departures(EXPLAINING, ExplainSettings()),
}


def text(description: str, **schema: Any) -> Parameter:
    return {"type": "string", "description": description, **schema}


def file(description: str) -> Parameter:
    return text(description, format="file-path")


def file_of_run(name: str) -> Parameter:
    return file(get_args(inspect.signature(PROGRAMS["run"]).parameters[name].annotation)[1].help)


def setting(group: type[Settings], name: str) -> Parameter:
    (field,) = (field for field in fields(group) if field.name == name)
    if field.type is int:
        limits = {"minimum": field.metadata["low"], "maximum": field.metadata["high"]}
        return {"type": "integer", "description": field.metadata["help"], "default": field.default, **limits}
    if field.type is str:
        return text(field.metadata["help"])
    return text(field.metadata["help"], default=field.default, enum=list(get_args(field.type)))


PARAMETERS = {
    "Input and output": {
        "input": file("The sample sheet, as CSV. It has a row for each sample or replicate."),
        "outdir": text("The folder for the results.", default="results", format="directory-path"),
        "genome": file("The genome, as FASTA. Every row needs it but those that start from sequences."),
        "peaks": file("Peaks for the rows of reads that name none, such as a study's consensus peaks."),
        "blacklist": file_of_run("blacklist"),
    },
    "Analysis": {
        "model": setting(RunSettings, "model"),
        "init": file_of_run("init"),
        "taxon": setting(MatchSettings, "taxon"),
        "database": file_of_run("database"),
        "reference": setting(CompareSettings, "reference"),
        "seed": setting(Seeded, "seed"),
    },
    "Containers": {
        "registry": text("Where the images are.", default=REGISTRY),
        "variant": text("Which build of the images to use.", default=VARIANTS[0], enum=list(VARIANTS)),
        "image": text("One image for every step, such as the full path of a SIF file of the base image."),
    },
    "General": {"help": {"type": "boolean", "description": "Show this help.", "default": False}},
}
REQUIRED = ("input",)


def schema() -> str:
    groups = {
        title.lower().replace(" ", "_"): {
            "title": title,
            "type": "object",
            "required": [name for name in group if name in REQUIRED],
            "properties": group,
        }
        for title, group in PARAMETERS.items()
    }
    whole = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$comment": NOTICE,
        "title": "motifprint pipeline parameters",
        "type": "object",
        "$defs": groups,
        "allOf": [{"$ref": f"#/$defs/{key}"} for key in groups],
    }
    return json.dumps(whole, indent=2) + "\n"


def config() -> str:
    defaults = (
        f"    {name} = {json.dumps(parameter.get('default'))}"
        for group in PARAMETERS.values()
        for name, parameter in group.items()
    )
    lines = [f"// {NOTICE}", f'manifest.version = "{VERSION}"', "", "params {", *defaults, "}", ""]
    return "\n".join([*lines, "process {", *map(process, COMMANDS), "}", ""])


def process(command: str) -> str:
    options = inspect.signature(PROGRAMS[command]).parameters
    passed = [f"{flag(name)} ${{params.{name}}}" for name in PASSED_ON if name in options]
    container = image(command, variant="${params.variant}", registry="${params.registry}")
    lines = [f'ext.image = {{ params.image ?: "{container}" }}']
    if parameters := " ".join([*passed, *AS_IN_RUN.get(command, [])]):
        lines.append(f'ext.parameters = {{ "{parameters}" }}')
    body = "".join(f"        {line}\n" for line in lines)
    return f"    withName: {command.upper().replace('-', '_')} {{\n{body}    }}"


def generate() -> dict[Path, str]:
    return {PIPELINE / "nextflow_schema.json": schema(), PIPELINE / "conf" / "generated.config": config()}


if __name__ == "__main__":
    for path, content in generate().items():
        path.write_text(content, encoding="utf-8")
