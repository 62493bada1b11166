package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"cachelab/sim/lang"
)

var errInterrupted = lang.Errorf("interrupted")

// interruptions leaves out SIGHUP under nohup, which asks for work to outlive its terminal.
var interruptions = func() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) {
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}()

// untilInterrupted has ctrl+c, and any other signals, end cmd's context and not the process, so that work can clean up.
func untilInterrupted(cmd *cobra.Command, interrupted error, work func() error, others ...os.Signal) error {
	ctx, stop := signal.NotifyContext(cmd.Context(), append(others, interruptions...)...)
	defer stop()
	context.AfterFunc(ctx, stop) // a second ctrl+c does not wait
	// One failed write raises SIGPIPE twice, from the kernel and from os, and neither may kill.
	pipes := make(chan os.Signal, 1)
	signal.Notify(pipes, syscall.SIGPIPE)
	defer signal.Stop(pipes)
	cmd.SetContext(ctx)
	err := work()
	if ctx.Err() != nil && (errors.Is(err, context.Cause(ctx)) || errors.Is(err, context.Canceled)) {
		return interrupted
	}
	return err
}
