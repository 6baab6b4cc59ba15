@echo off
rem Checks your program:  .\check.cmd [PATH]     README.txt has more.
setlocal EnableExtensions DisableDelayedExpansion
set "GRADER_SCRIPT=%~f0"
set "GRADER_WHEEL=%~dp0@WHEEL@"
if not exist "%GRADER_WHEEL%" goto no_wheel

rem The Python of the final grading comes first.
call :try "py -@PYTHON@"
if %errorlevel% equ 0 goto run
call :try "py -3"
if %errorlevel% equ 0 goto run
call :try python
if %errorlevel% equ 0 goto run
call :try python3
if %errorlevel% equ 0 goto run
>&2 echo The check needs Python 3.11 or later, also for a Java program, and found none.
>&2 echo Install it from https://www.python.org/downloads/ and then open a new terminal.
exit /b 1

:try
set "GRADER_PYTHON=%~1"
rem With "call", a Python that is itself a batch file comes back here.
call %GRADER_PYTHON% -I -S -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1
exit /b %errorlevel%

:no_wheel
>&2 echo @WHEEL@ is missing from the folder of check.cmd. Unpack the whole zip, and keep its files together.
exit /b 1

:run
%GRADER_PYTHON% -I -S "%GRADER_WHEEL%\grader\engine\commands\launcher" selfcheck "%GRADER_SCRIPT%" %*
exit /b %errorlevel%
