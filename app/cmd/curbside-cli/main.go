// Command curbside-cli is Curbside without the window. It builds without cgo
// and runs without system packages.
package main

import (
	"os"

	"curbside/app/cli"
)

func main() {
	os.Exit(cli.Run(os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}, nil))
}
