"""A room under arbitrary commands, drops, crashes, failed writes and clock jumps."""

import json
from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from quickhit import protocol as wire
from quickhit.engine.room import LiveRoom
from quickhit.games.knockout.match import Knockout
from quickhit.games.quickhit.messages import Answer
from quickhit.games.race.match import Race
from quickhit.games.race.messages import EnterWords
from quickhit.games.rps.hands import HANDS
from quickhit.games.rps.messages import ConfigureDuel, Throw
from quickhit.rooms.deadlines import next_deadline
from quickhit.rooms.decide import Enter
from quickhit.store.base import UNREAD, Append
from support.games import GAMES
from support.racing import type_words
from support.rulesets import quickhit_rules
from support.table import Person, Table

# Prompts this long cannot turn up in a message by chance.
PROMPT_LENGTH = 24
RACE = quickhit_rules((PROMPT_LENGTH, 1, 5, 1), (PROMPT_LENGTH, 2, 5, 2), time_bonus=True)
ROOMS = st.sampled_from(
    [
        {"game": "quickhit", "toml": RACE},
        {"game": "quickhit", "toml": RACE, "countdown_ms": 3000, "on_wrong": "retry"},
        {"game": "quickhit", "toml": RACE, "watch": True, "start": "host"},
        {"game": "race", "text": "x y z", "countdown_ms": 3000, "rivals": [20]},
        {"game": "race", "text": "x y z", "countdown_ms": 3000, "rivals": [20, 60], "handicap": True, "teams": 2},
        {"game": "race", "text": "x 你好", "seconds": 5, "rivals": [60, 60], "handicap": True, "teams": 3},
        {"game": "race", "watch": True, "start": "host"},
        {"game": "rps"},
        {"game": "rps", "opponent": "computer"},
        {"game": "rps", "opponent": "adaptive"},
        {"game": "rps", "third_plays": True},
        {"game": "knockout"},
        {"game": "knockout", "rules": "sudden-death", "third_plays": True},
    ]
)
NAMES = st.sampled_from(["ann", "bob", "cai"])
NUMBERS = st.integers(-1, 4)
TYPED = st.sampled_from(["", "x", "你"])
CHANGES = st.one_of(
    st.builds(wire.Configure, game=st.sampled_from(list(GAMES)), series=st.sampled_from([None, 2])),
    st.builds(ConfigureDuel, game=st.just("rps"), opponent=st.sampled_from(["human", "computer", "adaptive"])),
)
COMMANDS = st.one_of(
    CHANGES,
    st.builds(wire.Ready, st.booleans()),
    st.builds(Answer, NUMBERS, TYPED, match=st.sampled_from([None, "old"])),
    st.builds(EnterWords, st.integers(1, 4), st.lists(TYPED, max_size=3), TYPED, slipped=st.tuples(NUMBERS)),
    st.builds(Throw, NUMBERS, st.sampled_from([0, 1, "paper", 7, None])),
    st.builds(
        wire.Configure, st.sampled_from([None, "nope", "first-to-three"]), start=st.sampled_from(["ready", "host"])
    ),
    st.builds(wire.Rename, st.sampled_from(["ann", "", "小明"])),
    st.builds(wire.Remove, NAMES),
    st.builds(wire.Hold, st.sampled_from([None, "refused"])),
    st.builds(Enter, st.booleans(), take_turns=st.booleans()),
    st.sampled_from([wire.Start(), wire.Stop(), wire.Leave()]),
)


class AnyRoom(RuleBasedStateMachine):
    @initialize(room=ROOMS)
    def open(self, room):
        room = dict(room)
        watches = not room.pop("third_plays", False)
        self.table = Table(**room)
        self.people = {"ann": self.table.host, "bob": self.table.enter("bob"), "cai": Person(self.table, "cai")}
        self.people["cai"].do(Enter(watches, take_turns=True))
        self.everyone = list(self.people.values())
        self.checked = Counter()
        self.matches = set()
        self.begin()

    def connect(self, person):
        self.people[person.id] = person
        self.everyone.append(person)

    @rule()
    def begin(self):
        for command in (wire.Ready(), wire.Start()):
            for person in self.people.values():
                person.do(command)

    @rule(change=CHANGES)
    def change_game_and_begin_in_one_append(self, change):
        for command in (wire.Stop(), change, wire.Ready(), wire.Start()):
            for person in self.people.values():
                person.submit(command)
        self.table.step()

    @rule(name=NAMES, command=COMMANDS, at_once=st.booleans())
    def send(self, name, command, at_once):
        self.people[name].submit(command)
        if at_once:
            self.table.step()

    @rule(names=st.lists(NAMES, min_size=1, max_size=6), hand=st.sampled_from(HANDS))
    def play_properly(self, names, hand):
        for person in map(self.people.get, names):
            asked = next((it["type"] for it in reversed(person.got) if it["type"] in ("prompt", "go", "round")), None)
            if asked == "prompt":
                person.type(after_ms=300)
            elif asked == "go":
                type_words(person, 1)
            elif asked == "round":
                person.throw(hand if person.id == "ann" else "rock")

    @rule(name=NAMES)
    def drop(self, name):
        self.people[name].drop()

    @rule(name=NAMES)
    def resume(self, name):
        self.connect(self.people[name].resume())

    @rule(name=NAMES, watch=st.booleans())
    def join_on_a_new_socket(self, name, watch):
        self.connect(person := Person(self.table, name))
        person.do(Enter(watch, take_turns=True))

    @rule(ms=st.sampled_from([1, 3000, 5000, 30_000]), punctual=st.booleans())
    def let_time_pass(self, ms, punctual):
        if punctual:
            self.table.wait(ms)
        else:
            self.table.now += ms
        self.table.step()

    @rule(down_ms=st.sampled_from([0, 100_000]))
    def crash(self, down_ms):
        self.table.crash(down_ms)

    @rule(name=NAMES, command=COMMANDS)
    def fail_a_write(self, name, command):
        self.table.step()
        told = [len(person.got) for person in self.everyone]
        self.people[name].submit(command)
        self.table.room.prepare(self.table.now)
        self.table.room.abort()
        news = [it for person, count in zip(self.everyone, told, strict=True) for it in person.got[count:]]
        assert news == [{"type": "error", "code": "unavailable"}]
        self.table.step()

    @invariant()
    def the_log_adds_up_to_the_live_state(self):
        [log] = self.table.store.append([Append("room", UNREAD)])
        replayed, live = LiveRoom("room", self.table.context, is_new=False), self.table.room
        replayed.settle(log, self.table.now)
        assert replayed.log.state == (None if live.is_over() else live.log.state)
        if replayed.log.state and replayed.log.state.play:
            assert replayed.audience.recording.data == live.audience.recording.data

    @invariant()
    def nobody_waits_beside_a_free_seat(self):
        if (state := self.table.state) and not state.closed:
            waiting = [state.members[player] for player in state.next_up]
            free = state.setup.seats - len(state.seated())
            assert free >= 0 and len(set(state.next_up)) == len(waiting) and not any(it.seated for it in waiting)
            assert state.play or not free or not any(it.connection for it in waiting)
            assert {it.id for it in state.setup.bots()} == {id for id, it in state.members.items() if it.who.bot}
            assert self.table.room.log.game.name == state.setup.rules.game and state.start in state.setup.start_modes

    @invariant()
    def the_room_sleeps_through_no_deadline(self):
        room = self.table.room
        if not room.is_over():
            assert room.next_wake() <= next_deadline(room.log.state, self.table.context.policy)[0]

    @invariant()
    def a_racers_score_is_their_right_words(self):
        play = self.table.state.play if self.table.state else None
        for run in play.runs.values() if isinstance(play, Race) else ():
            right = [play.course.word(n) for n in range(1, run.n) if n not in run.wrong]
            assert (run.hits, run.score) == (len(right), len("".join(right)) + (run.rest if run.end else 0))
            assert 0 <= run.ms <= play.course.limit_ms

    @invariant()
    def no_secret_leaks(self):
        play = self.table.state.play if self.table.state else None
        for person in self.everyone:
            for message in person.got[self.checked[person] :]:
                self.matches.add(message.get("match"))
                if message["type"] in ("prompt", "run_over") and {"text", "expected"} & message.keys():
                    assert message["player"] == person.id
                if play and message.get("match") == play.id and not isinstance(play, Race):
                    self.check_against(play, person, message)
            self.checked[person] = len(person.got)

    def check_against(self, play, person, message):
        text = json.dumps(message)
        if isinstance(play, Knockout):
            assert not any("hand" in news.get("open", {}) for news in message.get("duels", []))
            assert person.id in message.get("wins", [person.id])
            if not (play := play.duel_of(person.id)):
                return
        if hasattr(play, "prompts"):
            shown = play.runs[person.id].shown if person.id in play else 0
            assert not any(prompt in text for prompt in play.prompts[shown:] if len(prompt) == PROMPT_LENGTH)
        elif play.round and message["type"] in ("round", "thrown") and message["round"] == play.round.round:
            assert not any(f'"{hand}"' in text for hand in HANDS if hand != play.hands.get(person.id))
        elif play.round:
            assert all(it["round"] < play.round.round for it in message.get("state", []))
        if getattr(play, "round", None) and play.round.nonce:
            assert play.round.nonce not in text

    def teardown(self):
        self.table.step()
        self.table.wait(10 * 7_200_000)
        assert self.table.room.is_over()
        for match in self.matches - {None}:
            events = json.loads(self.table.record(match))["events"]
            assert [it["type"] for it in events].index("match_over") == len(events) - 1
            assert [it["at"] for it in events] == sorted(it["at"] for it in events)
            steps = [(it["type"], it.get("player"), it.get("n"), it.get("round")) for it in events]
            assert all(times == 1 for step, times in Counter(steps).items() if step[0] in ("hit", "round_over"))


TestAnyRoom = AnyRoom.TestCase
TestAnyRoom.settings = settings(stateful_step_count=40)
