# Calls a function that is given as text, for `golf shorten`.
function call_function {
  $golfCode = $args[0]
  $golfName = $args[1]
  # The function's arguments follow the time limit. The comma keeps each list as one argument.
  $golfGiven = @(for ($golfAt = 3; $golfAt -lt $args.Count; $golfAt++) { , $args[$golfAt] })
  $golfFunction = [scriptblock]::Create($golfCode)
  if ($golfName) {
    . $golfFunction
    $golfFunction = Get-Variable $golfName -ValueOnly -ErrorAction Ignore
    $golfFunction ??= $golfName
  }
  & $golfFunction @golfGiven
}
