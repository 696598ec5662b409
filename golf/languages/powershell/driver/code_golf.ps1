# Runs the code on stdin as code.golf does. The facts are from its langs/powershell/powershell.cs.
# The first argument is "explicit" for a quine, where only what is written to the host is printed.

# The site has the short names that PowerShell leaves out on Linux.
@{
  ac = 'Add-Content'; cat = 'Get-Content'; clear = 'Clear-Host'; compare = 'Compare-Object'
  cp = 'Copy-Item'; cpp = 'Copy-ItemProperty'; diff = 'Compare-Object'; kill = 'Stop-Process'
  ls = 'Get-ChildItem'; man = 'help'; mv = 'Move-Item'; ps = 'Get-Process'; rm = 'Remove-Item'
  rmdir = 'Remove-Item'; sleep = 'Start-Sleep'; sort = 'Sort-Object'; tee = 'Tee-Object'
  write = 'Write-Output'
}.GetEnumerator().ForEach({ Set-Alias $_.Key $_.Value -Scope Global -Force })

# PowerShell has taken apart any argument that looks like a parameter, so they are read afresh.
$golfWords = [Environment]::GetCommandLineArgs()
$golfStart = [Array]::IndexOf($golfWords, $PSCommandPath) + 2  # past this file and its argument
$golfArguments = @($golfWords | Select-Object -Skip $golfStart)
$golfEntry = [scriptblock]::Create([Console]::In.ReadToEnd())
if ($args[0] -eq 'explicit') {
  $null = & $golfEntry @golfArguments
} else {
  & $golfEntry @golfArguments
}
