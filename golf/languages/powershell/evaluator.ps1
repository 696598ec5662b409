# Calls a function that is given as text, for `golf shorten`.
function call_function {
  $golfCode, $golfName = $args[0], $args[1]
  $golfGiven = @(for ($golfAt = 3; $golfAt -lt $args.Count; $golfAt++) { , $args[$golfAt] })
  $golfFunction = [scriptblock]::Create($golfCode)
  if ($golfName) {
    . $golfFunction
    $golfFunction = Get-Variable $golfName -ValueOnly -ErrorAction Ignore
    $golfFunction ??= $golfName
  }
  & $golfFunction @golfGiven
}
