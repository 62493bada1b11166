package backend

import "context"

// Eval runs a script that returns a whole number, for an app server. Its keys are without the Prefix.
func (r *Redis) Eval(ctx context.Context, script string, keys, args []string) (int64, error) {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = r.Prefix + key
	}
	return r.Commands().Eval(ctx, script, names, args).Int64()
}
