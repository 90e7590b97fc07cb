; For one user, with no administrator. The data folder is elsewhere, and nothing here touches it.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
; LZMA makes it 40% smaller, at four times the CPU.
SetCompressor /SOLID zlib
Name "Sereno"
BrandingText "Sereno ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Sereno"

!include LogicLib.nsh
!include MUI2.nsh

!define RUN_KEY "Software\Microsoft\Windows\CurrentVersion\Run"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Sereno"

!define MUI_ICON "${WORK}/sereno.ico"
!define MUI_UNICON "${WORK}/sereno.ico"
!define MUI_WELCOMEPAGE_TEXT "Sereno se instala solo para tu usuario y se inicia con Windows, sin abrir ventanas.$\n$\nSi ya lo tenías, se detiene un momento y se actualiza. Tus datos no cambian."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TEXT_LARGE
!define MUI_FINISHPAGE_TEXT "Crea tu cuenta en el navegador. Para usar Sereno junto a sii.cl, abre chrome://extensions, activa «Modo de desarrollador», pulsa «Cargar descomprimida» y elige la carpeta de la extensión. Si ya la tenías, pulsa ahí «Volver a cargar»."
!define MUI_FINISHPAGE_RUN "$INSTDIR\Sereno.exe"
!define MUI_FINISHPAGE_RUN_TEXT "Abrir Sereno"
!define MUI_FINISHPAGE_SHOWREADME "$INSTDIR\app\dist\extension"
!define MUI_FINISHPAGE_SHOWREADME_TEXT "Mostrar la carpeta de la extensión"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Se quita el programa. Tus datos y sus respaldos quedan en $LOCALAPPDATA\sereno, y vuelven si lo instalas de nuevo."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "SpanishInternational"

; Windows keeps a running program's file, so its going proves that the server has ended.
!macro RemoveProgram
  ${If} ${FileExists} "$INSTDIR\node.exe"
    DetailPrint "Deteniendo Sereno…"
    nsExec::Exec '"$INSTDIR\node.exe" "$INSTDIR\app\dist\server\cli\main.js" stop'
    Pop $0
    ${For} $1 1 20
      Delete "$INSTDIR\node.exe"
      ${IfNot} ${FileExists} "$INSTDIR\node.exe"
        ${Break}
      ${EndIf}
      Sleep 500
    ${Next}
    ${If} ${FileExists} "$INSTDIR\node.exe"
      MessageBox MB_ICONSTOP "Sereno sigue en marcha y no se pudo detener. No se cambió nada: reinicia el equipo e inténtalo de nuevo." /SD IDOK
      Abort
    ${EndIf}
  ${EndIf}
  RMDir /r "$INSTDIR\app"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath $INSTDIR
  File /r "${WORK}/Sereno/*"
  FileOpen $0 "$INSTDIR\sereno.cmd" w
  FileWrite $0 '@"%~dp0node.exe" "%~dp0app\dist\server\cli\main.js" %*$\r$\n'
  FileClose $0
  WriteUninstaller "$INSTDIR\Desinstalar.exe"

  CreateShortcut "$SMPROGRAMS\Sereno.lnk" "$INSTDIR\Sereno.exe"
  CreateShortcut "$SMPROGRAMS\Extensión de Sereno.lnk" "$INSTDIR\app\dist\extension"
  WriteRegStr HKCU ${RUN_KEY} Sereno '"$INSTDIR\Sereno.exe" /login'
  WriteRegStr HKCU ${UNINSTALL_KEY} DisplayName Sereno
  WriteRegStr HKCU ${UNINSTALL_KEY} DisplayVersion ${VERSION}
  WriteRegStr HKCU ${UNINSTALL_KEY} DisplayIcon "$INSTDIR\Sereno.exe"
  WriteRegStr HKCU ${UNINSTALL_KEY} UninstallString '"$INSTDIR\Desinstalar.exe"'
  ; Otherwise the last page starts it.
  ${If} ${Silent}
    Exec '"$INSTDIR\Sereno.exe" /login'
  ${EndIf}
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  DeleteRegValue HKCU ${RUN_KEY} Sereno
  DeleteRegKey HKCU ${UNINSTALL_KEY}
  Delete "$SMPROGRAMS\Sereno.lnk"
  Delete "$SMPROGRAMS\Extensión de Sereno.lnk"
  Delete "$INSTDIR\Sereno.exe"
  Delete "$INSTDIR\sereno.cmd"
  Delete "$INSTDIR\sereno.log"
  Delete "$INSTDIR\Desinstalar.exe"
  RMDir $INSTDIR
SectionEnd
