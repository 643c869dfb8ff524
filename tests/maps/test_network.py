"""Our search of a network, against the library's."""

from fractions import Fraction
from itertools import pairwise
from random import Random
from unittest.mock import Mock

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.maps.graph import Graph
from campaign.maps.network import Network
from campaign.maps.search import search

PLACES = "ABCDEFGH"
places = st.sampled_from(PLACES)
lengths = st.integers(0, 8).map(lambda halves: Fraction(halves, 2))


@given(
    links=st.lists(st.tuples(places, places, lengths), max_size=16),
    sources=st.lists(places, min_size=1, max_size=3),
    reach=st.none() | lengths,
    barred=st.sets(places, max_size=3),
)
def test_distances_are_the_librarys_and_come_nearest_first(links, sources, reach, barred):
    graph = nx.empty_graph(PLACES)
    graph.add_weighted_edges_from(links)
    graph.remove_nodes_from(barred - set(sources))
    found = Network(PLACES, links).distances(sources, reach, barred.__contains__)
    assert found == nx.multi_source_dijkstra_path_length(graph, sources, reach)
    assert list(found.values()) == sorted(found.values())


@pytest.mark.parametrize(("direct", "way"), [(3, ["B"]), (4, ["C", "B"]), (5, ["C", "B"])])
def test_a_neighbour_is_reached_by_a_way_round_that_is_shorter_or_as_short_and_listed_first(
    direct, way
):
    network = Network("ABC", [("A", "C", 2), ("C", "B", 2), ("A", "B", direct)])
    assert network.route("A", ["B"]) == way


@pytest.mark.parametrize("seed", range(12))
def test_routes_from_one_start_are_those_that_each_would_be_if_asked_alone(seed):
    rng, grid = Random(seed), nx.grid_2d_graph(10, 10)
    outward, inward = ({at: {} for at in [*grid, "island"]} for _ in range(2))
    links = list(grid.to_directed().edges)
    for start, end in rng.sample(links, len(links)):
        outward[start][end] = inward[end][start] = rng.randint(1, 2) if seed else rng.randint(0, 2)
    graph = Graph(outward, inward)
    for end in outward:
        assert graph.route((4, 5), [end]) == Graph(outward, inward).route((4, 5), [end])


def test_routes_from_one_start_to_everywhere_take_few_searches(monkeypatch):
    monkeypatch.setattr("campaign.maps.graph.search", counted := Mock(wraps=search))
    towns = [str(n) for n in range(200)]
    road = Network(towns, [(*pair, 1) for pair in pairwise(towns)])
    for n, town in enumerate(towns):
        assert road.route("0", [town]) == towns[1 : n + 1]
    assert counted.call_count < 40
