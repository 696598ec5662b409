{code}
def golf_bare: if length == 1 then .[0] else . end;
inputs | split("\t") as [$golf_label, $golf_call]
| $golf_label + try (
    [$golf_call | fromjson | golf_bare | {function}] | golf_bare | tojson
  ) catch "error: \(. | tojson)"
