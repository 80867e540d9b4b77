; Installs Broadscope for one user, with no need of an administrator. scripts/package gives VERSION, STAGE, OUTPUT and
; REMOVE_FILES.
Target amd64-unicode
!include MUI2.nsh

Name "Broadscope ${VERSION}"
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
BrandingText " "

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Broadscope"
!define CLASSES "Software\Classes"
!define MENU "$SMPROGRAMS\Broadscope"
InstallDir "$LOCALAPPDATA\Programs\Broadscope"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

!define MUI_ICON broadscope.ico
!define MUI_UNICON broadscope.ico
!define MUI_FINISHPAGE_RUN "$INSTDIR\broadscope.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Calls the macro for each kind of file that "Open with" should offer Broadscope for.
!macro ForEachEnding Action
    !insertmacro ${Action} .tmx
    !insertmacro ${Action} .tmj
    !insertmacro ${Action} .ldtk
    !insertmacro ${Action} .tscn
    !insertmacro ${Action} .jsonl
    !insertmacro ${Action} .bstrace
!macroend
!macro Offer Ending
    WriteRegStr HKCU "${CLASSES}\${Ending}\OpenWithProgids" Broadscope.File ""
!macroend
!macro Withdraw Ending
    DeleteRegValue HKCU "${CLASSES}\${Ending}\OpenWithProgids" Broadscope.File
!macroend

Section
    ; An earlier version takes its own files away, because this one may not have them all.
    IfFileExists "$INSTDIR\uninstall.exe" 0 +3
    IfFileExists "$INSTDIR\broadscope.exe" 0 +2
    ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'

    SetOutPath "$INSTDIR"
    File /r "${STAGE}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    ; The shortcuts start in this folder.
    SetOutPath "$DOCUMENTS"
    CreateDirectory "${MENU}"
    CreateShortcut "${MENU}\Broadscope.lnk" "$INSTDIR\broadscope.exe"
    CreateShortcut "${MENU}\Broadscope manual.lnk" "$INSTDIR\manual\index.html"
    CreateShortcut "${MENU}\Broadscope command prompt.lnk" "$SYSDIR\cmd.exe" '/k set "PATH=$INSTDIR;%PATH%"'

    WriteRegStr HKCU "${CLASSES}\Broadscope.File\shell\open\command" "" '"$INSTDIR\broadscope.exe" "%1"'
    !insertmacro ForEachEnding Offer

    WriteRegStr HKCU "${ENTRY}" DisplayName Broadscope
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\broadscope.exe"
    WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

; Settings, progress in the course and recovery copies stay.
Section Uninstall
    !include "${REMOVE_FILES}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "${MENU}\Broadscope*.lnk"
    RMDir "${MENU}"
    !insertmacro ForEachEnding Withdraw
    DeleteRegKey HKCU "${CLASSES}\Broadscope.File"
    DeleteRegKey HKCU "${ENTRY}"
SectionEnd
