{code}
while IFS= read -r golf_request; do
  golf_answer=null
  eval "${golf_request#*$'\t'}" </dev/null
  printf '%s%s\n' "${golf_request%%$'\t'*}" $golf_answer
done
