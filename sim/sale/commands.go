package sale

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
)

// get takes a count that Redis has lost for no stock, as DECR does.
func (s *Shop) get(ctx context.Context) (int, error) {
	left, err := s.redis.Get(ctx, s.stock).Int()
	if errors.Is(err, redis.Nil) {
		return 0, nil
	}
	return left, err
}

func (s *Shop) set(ctx context.Context, left int) error {
	return s.redis.Set(ctx, s.stock, left, 0).Err()
}

func (s *Shop) decr(ctx context.Context) (int, error) {
	left, err := s.redis.Decr(ctx, s.stock).Result()
	return int(left), err
}

func (s *Shop) incr(ctx context.Context) (int, error) {
	left, err := s.redis.Incr(ctx, s.stock).Result()
	return int(left), err
}

// eval gives a script the stock's key and, if buyers are marked, the buyer's.
func (s *Shop) eval(ctx context.Context, script string, buyer int64) (int, error) {
	keys := []string{s.stock}
	if s.MarkBuyers {
		keys = append(keys, s.prefix+BuyerKey(buyer))
	}
	return s.redis.Eval(ctx, script, keys).Int()
}
