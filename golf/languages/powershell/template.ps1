{code}
function GolfJson($value) {
  if ($null -eq $value) { return 'null' }
  if ($value -is [bool]) { return "$value".ToLower() }
  if ($value -is [double] -or $value -is [single]) {
    return $value.ToString('R', [cultureinfo]::InvariantCulture)
  }
  if ($value -is [ValueType] -and $value -isnot [char]) { return "$value" }
  if ($value -is [Collections.IList]) {
    $items = @(foreach ($item in $value) { GolfJson $item })
    return '[' + ($items -join ', ') + ']'
  }
  $escaped = [regex]::Replace("$value", '[\0-\x1f"\\]', { '\u{0:x4}' -f [int][char]"$args" })
  return '"' + $escaped + '"'
}
# The entry can see these variables, so they have names that no golfer would use.
$golfEntry = ${{function}}
if ($golfEntry -isnot [scriptblock]) { $golfEntry = Get-Command {function} }
$golfIsFilter = $golfEntry.CommandType -eq 'Filter'
while ($null -ne ($golfRequest = [Console]::In.ReadLine())) {
  $golfLabel, $golfCall = $golfRequest.Split("`t")
  $golfOutput = @()
  $Error.Clear()
  # Within `try` an error would end the entry. A script goes on to its next statement.
  if ($golfCall) {
    $golfArguments = Invoke-Expression ",$golfCall"
    if ($golfIsFilter) {
      $golfFirst = $golfArguments[0]
      $golfOthers = @($golfArguments | Select-Object -Skip 1)
      & { $script:golfOutput = @($golfFirst | & $golfEntry @golfOthers) } 2>$null
    } else {
      & { $script:golfOutput = @(& $golfEntry @golfArguments) } 2>$null
    }
  }
  if ($Error -and $golfOutput.Count -eq 0) {
    $golfAnswer = 'error: ' + ("$($Error[-1])" -replace '\n', ' ')
  } elseif ($golfOutput.Count -eq 1) {
    $golfAnswer = GolfJson $golfOutput[0]
  } else {
    $golfAnswer = GolfJson $golfOutput
  }
  [Console]::Out.WriteLine($golfLabel + $golfAnswer)
}
