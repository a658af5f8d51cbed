import distributed

import classic_bingo as bingo
from classic_bingo.simulation import simulate


def test_dask_gives_the_same_result():
    def spread(**options):
        return simulate(bingo.deal_cards(5, seed=1), 1_000_003, seed=1, called=[1, 2], **options)

    cluster = {"host": "127.0.0.1", "dashboard_address": None, "n_workers": 2}
    with distributed.Client(**cluster, threads_per_worker=1) as client:
        assert spread(executor=client.get_executor()) == spread()
