// Package realredis_test holds runs on real servers against runs on the embedded one, and the model
// of several nodes against real failovers. The tests that share the variable's server take turns.
package realredis_test

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"cachelab/model/localredis"
	"cachelab/sim/backend"
	"cachelab/sim/scenario"
)

const variable = "CACHELAB_TEST_REDIS"

// server is a real Redis, of one node or several, and a look at it from outside.
type server struct {
	redis.UniversalClient
	address *backend.Address
	mixes   int // how many random scenarios to try on it
}

// realServer is the one that the variable names.
func realServer(t *testing.T) *server {
	t.Helper()
	url := os.Getenv(variable)
	if url == "" {
		t.Skip("no real Redis: set " + variable + " to the URL of an empty one, as .ci/run does")
	}
	options, err := redis.ParseURL(url)
	if err != nil {
		t.Fatal(err)
	}
	s := &server{UniversalClient: redis.NewClient(options), address: addressOf(t, url), mixes: 60}
	t.Cleanup(func() { s.Close() })
	s.expectNoTrace(t)
	return s
}

func addressOf(t *testing.T, url string) *backend.Address {
	t.Helper()
	address, err := backend.ParseAddress(url)
	if err != nil {
		t.Fatal(err)
	}
	return address
}

// expectNoTrace leaves a bystander's key there, and checks at the end that it is intact and that no run left one.
func (s *server) expectNoTrace(t *testing.T) {
	t.Helper()
	if n, err := s.DBSize(t.Context()).Result(); err != nil || n > 0 {
		t.Fatalf("the database must be empty; it has %d keys (%v)", n, err)
	}
	const bystander = backend.Prefix + "row:1" // as near to a run's own as can be
	s.Set(t.Context(), bystander, "mine", 0)
	t.Cleanup(func() {
		ctx := context.Background()
		if value, ttl := s.Get(ctx, bystander).Val(), s.TTL(ctx, bystander).Val(); value != "mine" || ttl != -1 {
			t.Errorf("the bystander's key is now %q, with a TTL of %v", value, ttl)
		}
		s.Del(ctx, bystander)
		if left := s.runKeys(); len(left) > 0 {
			t.Errorf("%d keys were left behind, such as %s", len(left), left[0])
			s.removeRunKeys()
		}
	})
}

// runKeys is the keys of any run, on every node.
func (s *server) runKeys() []string {
	ctx, anyRun := context.Background(), backend.Prefix+strings.Repeat("?", 16)+":*"
	return slices.Compact(slices.Sorted(s.Scan(ctx, 0, anyRun, 1000).Iterator().Vals(ctx)))
}

func (s *server) removeRunKeys() {
	for _, key := range s.runKeys() {
		s.Del(context.Background(), key)
	}
}

// checkAll is what must hold wherever --redis leads.
func (s *server) checkAll(t *testing.T) {
	for name, check := range map[string]func(*testing.T, *server){
		"AnyMixOfSettingsAgrees":                          anyMixOfSettingsAgrees,
		"PatternDeletesRemoveTheSameKeysOverManyPages":    patternDeletesRemoveTheSameKeysOverManyPages,
		"ModelledNodesAgree":                              modelledNodesAgree,
		"SalesAgree":                                      salesAgree,
		"SharedLimitsAgree":                               sharedLimitsAgree,
		"KeysOfOneMomentKeepTheirOrder":                   keysOfOneMomentKeepTheirOrder,
		"ConsoleAgrees":                                   consoleAgrees,
		"EveryKeyHasTheSafetyTTLAndAnInterruptLeavesNone": everyKeyHasTheSafetyTTLAndAnInterruptLeavesNone,
		"AKeyThatTheServerLosesStopsTheRun":               aKeyThatTheServerLosesStopsTheRun,
		"TwoRunsAtOnceDoNotMeet":                          twoRunsAtOnceDoNotMeet,
		"LoadUsesTheServersOwnTTLs":                       loadUsesTheServersOwnTTLs,
		"LoadGivesEveryKeyATTLAndAnInterruptLeavesNone":   loadGivesEveryKeyATTLAndAnInterruptLeavesNone,
		"MessagesGoThroughTheServer":                      messagesGoThroughTheServer,
	} {
		t.Run(name, func(t *testing.T) { check(t, s) })
	}
}

func TestRunsOnOneServer(t *testing.T) { realServer(t).checkAll(t) }

func TestRunsOnACluster(t *testing.T) {
	s := startServers(t, threeShards).server()
	s.expectNoTrace(t)
	s.checkAll(t)
}

func TestRunsThroughSentinel(t *testing.T) {
	s := startServers(t, localredis.Plan{Sentinels: 1}).server()
	s.expectNoTrace(t)
	s.checkAll(t)
}

func parse(t *testing.T, text string) *scenario.Scenario {
	t.Helper()
	s, err := scenario.Read("test.yaml", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}
