package ui

import (
	"os"
	"os/exec"
	"runtime"

	"curbside/app/cli"
	"curbside/internal/safefile"
)

// copy puts some content on the clipboard, and says in the status bar what it is.
func (w *window) copy(content, what string) {
	w.app.Clipboard().SetContent(content)
	w.status.say("Copied " + what)
}

// copyCommand puts a command on the clipboard, quoted for this system's shell.
func (w *window) copyCommand(command []string) {
	w.app.Clipboard().SetContent(cli.Quote(command, runtime.GOOS == "windows"))
}

// program returns how a shell starts this program.
func program() string {
	const name = "curbside"
	self, err := os.Executable()
	if err != nil {
		return name
	}
	found, _ := exec.LookPath(name)
	if info, err := os.Stat(self); err == nil && safefile.IsFile(info, found) {
		return name
	}
	return self
}
