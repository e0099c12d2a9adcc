import pytest

from regbench.errors import InputError
from regbench.storage.yaml_files import TextLoader, TypedLoader, parse_yaml


@pytest.mark.parametrize("loader", [TypedLoader, TextLoader])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a:\n\tb: 1\n", "line 2: .* indented with a tab"),
        ("a:\n  b:\xa01\n  c: 2\n", "line 2: .* no-break space"),
        ("```yaml\na: 1\n```\n", "line 1: .* fence"),
        ("a: 1\nb: &b [*b]\n", "line 2: .* recursive"),
        ("a: 1\na: 2\n", "line 2: .* the key a is given twice"),
    ],
)
def test_a_slip_is_named_with_its_line(loader, text, message):
    with pytest.raises(InputError, match=f"^f.yaml, {message}"):
        parse_yaml(text, "f.yaml", loader)


def test_an_alias_can_be_merged_and_overridden():
    values = parse_yaml("a: &a {x: 1e-3, y: [2]}\nb: {<<: *a, y: 3}\nc: *a", "f.yaml")
    assert values == {"a": {"x": 0.001, "y": [2]}, "b": {"x": 0.001, "y": 3}, "c": values["a"]}
