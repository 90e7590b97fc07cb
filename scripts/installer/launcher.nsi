; Sereno.exe: starts the server with no console unless it is running, and opens it in the browser unless given /login.
Target amd64-unicode
RequestExecutionLevel user
SilentInstall silent
Name "Sereno"
Icon "${WORK}/sereno.ico"
OutFile "${WORK}/Sereno/Sereno.exe"

!include FileFunc.nsh
!include LogicLib.nsh

!define CREATE_NO_WINDOW 0x08000000
!define STARTUPINFO_BYTES 104
!define START_SECONDS 180

Var Address

; Leaves 0 in $0 if Sereno answers.
Function AskHealth
  nsExec::Exec `"$EXEDIR\node.exe" -e "fetch('$Address/api/health').then((reply) => { process.exitCode = reply.ok ? 0 : 1 })"`
  Pop $0
FunctionEnd

Section
  ReadEnvStr $1 PORT
  ${If} $1 == ""
    StrCpy $1 8720
  ${EndIf}
  StrCpy $Address "http://127.0.0.1:$1"

  Call AskHealth
  ${If} $0 != 0
    ; A line for each request would grow the log for as long as the computer stays on.
    System::Call 'kernel32::SetEnvironmentVariableW(w "SERENO_LOG_LEVEL", w "warn")'
    System::Alloc ${STARTUPINFO_BYTES}
    Pop $2
    System::Call '*$2(i ${STARTUPINFO_BYTES})'
    System::Call '*(p, p, i, i) p .r3'
    StrCpy $4 '"$SYSDIR\cmd.exe" /d /c .\node.exe app\dist\server\cli\main.js serve <NUL >sereno.log 2>&1'
    StrCpy $6 $EXEDIR
    System::Call 'kernel32::CreateProcessW(p 0, w r4, p 0, p 0, i 0, i ${CREATE_NO_WINDOW}, p 0, w r6, p r2, p r3)'
  ${EndIf}

  ${GetParameters} $1
  ${If} $1 != "/login"
    ${For} $5 1 ${START_SECONDS}
      Call AskHealth
      ${If} $0 == 0
        ExecShell open $Address
        Quit
      ${EndIf}
      Sleep 1000
    ${Next}
    MessageBox MB_ICONSTOP "Sereno no pudo iniciarse. A continuación se abre el registro que dice por qué."
    ExecShell open "$EXEDIR\sereno.log"
  ${EndIf}
SectionEnd
