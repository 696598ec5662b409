{code}
function GolfJson($value) {
  if ($null -eq $value) { return 'null' }
  if ($value -is [bool]) { return "$value".ToLower() }
  if ($value -is [double] -or $value -is [single]) { return $value.ToString('R', [cultureinfo]::InvariantCulture) }
  if ($value -is [ValueType] -and $value -isnot [char]) { return "$value" }
  if ($value -is [Collections.IList]) { return '[' + (@(foreach ($item in $value) { GolfJson $item }) -join ', ') + ']' }
  '"' + [regex]::Replace("$value", '[\0-\x1f"\\]', { '\u{0:x4}' -f [int][char]"$args" }) + '"'
}
# The entry can see these variables, so they have names that no golfer would use.
$golfEntry = if (${{function}} -is [scriptblock]) { ${{function}} } else { Get-Command {function} }
$golfIsFilter = $golfEntry.CommandType -eq 'Filter'
while ($null -ne ($golfRequest = [Console]::In.ReadLine())) {
  $golfLabel, $golfCall = $golfRequest.Split("`t")
  $golfOutput = @()
  $Error.Clear()
  # Within `try` an error would end the entry. A script goes on to its next statement.
  if ($golfCall) {
    $golfArguments = Invoke-Expression ",$golfCall"
    if ($golfIsFilter) {
      $golfFirst, $golfOthers = $golfArguments[0], @($golfArguments | Select-Object -Skip 1)
      & { $script:golfOutput = @($golfFirst | & $golfEntry @golfOthers) } 2>$null
    } else {
      & { $script:golfOutput = @(& $golfEntry @golfArguments) } 2>$null
    }
  }
  $golfAnswer = if ($Error -and -not $golfOutput.Count) { 'error: ' + ("$($Error[-1])" -replace '\n', ' ') }
    elseif ($golfOutput.Count -eq 1) { GolfJson $golfOutput[0] }
    else { GolfJson $golfOutput }
  [Console]::Out.WriteLine($golfLabel + $golfAnswer)
}
