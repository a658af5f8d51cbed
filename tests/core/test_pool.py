from support import PHYSICAL, refused, table

from classic_bingo import Ball, CallPool


def test_each_ball_is_drawn_once_and_then_the_cage_is_empty():
    pool = CallPool.shuffled(7)
    assert (pool.called, pool.last) == ((), None)
    for _ in range(75):
        before, pool = pool, pool.draw()
        assert pool.called == (*before.called, pool.last)
        assert list(pool.remaining) == [n for n in range(1, 76) if n not in pool.called]
        assert all(type(ball) is Ball for ball in pool.called + pool.remaining)
    assert sorted(pool.called) == list(range(1, 76))
    for ball in None, 12:
        with refused("cage_empty"):
            pool.draw(ball)
    with refused("invalid_ball"):
        pool.draw(76)


def test_a_named_ball_comes_out_and_the_rest_keep_their_order():
    pool = CallPool.shuffled(7).draw().draw("N-40").draw().draw()
    assert pool.called == (53, 40, 14, 19)
    for ball in 53, 19:
        with refused("already_called", str(Ball(ball))):
            pool.draw(ball)


def test_a_physical_cage_has_no_order_of_its_own():
    pool = table(rules=PHYSICAL).pool
    assert pool == table(rules=PHYSICAL, seed=8).pool
    with refused("ball_required"):
        pool.draw(12).draw()


def test_repr_never_shows_the_undrawn_order():
    assert repr(CallPool.shuffled(7).draw()) == "<CallPool: 1 called, last G-53>"
    assert repr(table()) == "<Game 1: 2 seated, 0 called, in play>"
