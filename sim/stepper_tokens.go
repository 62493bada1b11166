package sim

import (
	"slices"
	"strconv"
	"strings"
)

// A token is its owner's number, which would tell like requests apart. So in a state, it is
// named for its place among those that have been in Redis. Until then only its owner knows it.

// nameOf is a value as it is, unless it is a token.
func (st *Stepper) nameOf(value string) string {
	if !strings.HasPrefix(value, tokenMark) || st.namesMatter() {
		return value
	}
	if !slices.Contains(st.tokens, value) && !st.nameToken(value) {
		return "its own token"
	}
	return "token " + strconv.Itoa(slices.Index(st.tokens, value))
}

// nameToken gives a token its place if it has come to be in Redis. Its owner, who is running, has put it there.
func (st *Stepper) nameToken(token string) bool {
	for value := range st.redis.Values() {
		if value == token {
			st.tokens = append(st.tokens, token)
			st.see(st.running, sight{what: "owns", number: len(st.tokens)})
			return true
		}
	}
	return false
}

// nameTokens is for a mover that is about to WAIT for a replica, and so has yet to report the token that it has stored.
func (st *Stepper) nameTokens() {
	if st.scenario.Redis.Wait == 0 {
		return
	}
	for value := range st.redis.Values() {
		st.nameOf(value)
	}
}
