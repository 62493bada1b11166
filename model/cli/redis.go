package cli

import (
	"context"
	"syscall"

	"github.com/spf13/cobra"

	"cachelab/sim/backend"
	"cachelab/sim/lang"
)

type redisKey struct{}

// redisOf is the server that --redis names, or nil.
func redisOf(cmd *cobra.Command) *backend.Address {
	address, _ := cmd.Context().Value(redisKey{}).(*backend.Address)
	return address
}

// addRedisFlag wraps cmd's RunE. With --redis, ctrl+c ends cmd's context and not the process, so that the run can clean up.
func (g *globals) addRedisFlag(cmd *cobra.Command) {
	// A plain string, because the flag package quotes any value that it refuses.
	url := cmd.Flags().String("redis", "", "use the real Redis or Valkey at this `URL`, such as redis://:password@host:6379/0: one server, any node of a Cluster, or a Sentinel with ?master_name=NAME")
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !cmd.Flags().Changed("redis") {
			return run(cmd, args)
		}
		address, err := backend.ParseAddress(g.line.typed("redis", *url))
		if err != nil {
			return lang.Errorf("--redis: %w", err)
		}
		for _, option := range address.Ignored {
			g.caution(cmd, lang.Textf("--redis: the option %s is ignored; a run has its own retries, pools, buffers and protocol", option))
		}
		cmd.SetContext(context.WithValue(cmd.Context(), redisKey{}, address))
		return untilInterrupted(cmd, lang.Errorf("interrupted; no keys of this run are left at %s", address), func() error { return run(cmd, args) }, syscall.SIGPIPE)
	}
}
