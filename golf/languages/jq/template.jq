{code}
inputs | split("\t") | .[0] + try (
  [.[1] | fromjson | if length == 1 then .[0] else . end | {function}]
  | if length == 1 then .[0] else . end | tojson
) catch "error: \(. | tojson)"
