@echo off
rem Runs Coffer on Windows, from the folder that `./coffer package` makes.
setlocal
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"
if defined COFFER_JAVA_HOME set "java=%COFFER_JAVA_HOME%\bin\java"

set "part=client"
set "main=dev.coffer.client.Coffer"
set "heap="
if not "%~1"=="serve" if not "%~1"=="recover" goto run
set "part=server"
set "main=dev.coffer.server.Main"
set /a "megabytes=192 + 16 * NUMBER_OF_PROCESSORS"
set "heap=-Xmx%megabytes%m"

:run
"%java%" "@%~dp0lib\%part%.options" %heap% %COFFER_JAVA_OPTS% -cp "%~dp0lib\%part%\*" %main% %*
exit /b %ERRORLEVEL%
