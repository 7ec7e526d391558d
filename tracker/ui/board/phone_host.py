"""The phones' server inside the app. It lasts from fight to fight, and is imported only once the GM starts it."""

from asyncio import Task, create_task
from collections.abc import Callable

from msgspec.structs import replace

from rules.core.names import listed
from rules.core.refusal import Refusal
from tracker.fight.encounter import Encounter
from tracker.phones.calls import Call, Declared
from tracker.phones.networks import LOOPBACK, Network, address_of, listen, networks
from tracker.phones.seats import Seat
from tracker.phones.server import Server
from tracker.phones.table import Seating
from tracker.store.addresses import key_of_campaign
from tracker.ui.controller import Controller
from tracker.ui.settings import Listening
from tracker.ui.shell import Request, Shell


class Hosting:
    """It has the address of the campaign in which `P` was last pressed, and shows no fight of another."""

    def __init__(self, shell: Shell, settings: Listening, controller: Callable[[], Controller | None]) -> None:
        self._shell, self._settings, self._in_front = shell, settings, controller
        self._campaign, self._is_named = self._campaign_in_front()
        kept = shell.store.addresses.get(self._campaign)
        self.room, self.port = Seating(self, kept), kept.port
        self.networks = [Network(settings.host)] if settings.host else networks()
        self._task: Task[None] | None = None
        # This machine alone is where it listens for want of a network, and is not gone back to.
        last = [each for each in self.networks if each.address == kept.network and each != LOOPBACK]
        self._listen((last or self.networks)[0])

    def _campaign_in_front(self) -> tuple[str, bool]:
        """Its key, and whether the fight has a campaign at all."""
        controller = self._in_front()
        if controller is None:
            return "", False
        return key_of_campaign(controller.game.key, controller.state.campaign), bool(controller.state.campaign)

    def _is_of_another_campaign(self) -> bool:
        campaign, is_named = self._campaign_in_front()
        return is_named and self._is_named and campaign != self._campaign

    def _controller(self) -> Controller | None:
        return None if self._is_of_another_campaign() else self._in_front()

    def take_up_this_campaign(self) -> None:
        if self._is_of_another_campaign():
            self._campaign, self._is_named = self._campaign_in_front()
            self.room = self._server.room = Seating(self, self._shell.store.addresses.get(self._campaign))
            self.keep()

    def _listen(self, network: Network) -> None:
        listening = listen(network.address, self._settings.port, self.port)
        self.stop()
        self.network, self.port = network, listening.getsockname()[1]
        server = self._server = Server(self.room, listening, [network.address, self._settings.address])
        self._task = create_task(server.run())
        self._task.add_done_callback(lambda _: server.listening.close())
        self.keep()

    def next_network(self) -> None:
        self._listen(self.networks[(self.networks.index(self.network) + 1) % len(self.networks)])

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    def keep(self, is_on: bool = True) -> None:
        address = replace(self.room.address(), network=self.network.address, port=self.port, is_on=is_on)
        try:
            self._shell.store.addresses.keep(self._campaign, address)
        except (OSError, Refusal):
            self.say("The phones' seats cannot be saved, so they last only until you leave.")

    @property
    def address(self) -> str:
        return address_of(self._settings.address or self.network.address, self.port, self.room.token)

    def _asking(self) -> list[Seat]:
        """Reactions come first, since other steps wait for them. One that is being rolled can still be turned down."""
        rolling = [seat for seat in self.room.seats if seat.rolling and seat.rolling[0].is_a_reaction]
        return sorted([*self.room.line, *rolling], key=lambda seat: not (seat.asked and seat.asked.is_a_reaction))

    def waiting(self) -> list[Request]:
        found = []
        for seat in self._asking():
            assert seat.asked
            lost = self.room.passed_over(seat)
            price = ", ".join(
                filter(None, [seat.asked.price(), f"passes over {listed(lost, 'and', 2)}" if lost else ""])
            )
            words = f"rolling {seat.asked.listing.option.label}" if seat.rolling else seat.asked.in_words()
            found.append(Request(seat.name, words, price, seat.asked.is_a_reaction))
        return found

    def rolling(self) -> list[str]:
        return [seat.name for seat in self.room.seats if seat.rolling]

    def joined(self) -> int:
        return len(self.room.seats)

    def answer(self, allowed: bool) -> None:
        if not (asking := self._asking()):
            raise Refusal("No phone is waiting.")
        if allowed and asking[0].rolling:
            raise Refusal(f"{asking[0].name} is still rolling their own dice.")
        (self.room.allow if allowed else self.room.turn_down)(asking[0])

    # What the room asks

    def encounter(self) -> Encounter | None:
        controller = self._controller()
        return controller.encounter if controller else None

    def call(self) -> Call | None:
        controller = self._controller()
        return (
            controller.calling.call() if controller and controller.calling and not controller.calling.closed else None
        )

    def declared(self) -> Declared | None:
        controller = self._controller()
        prompt = controller.prompt if controller and not controller.amending else None
        return Declared(*prompt.declared) if prompt and not prompt.closed and prompt.declared else None

    def is_busy(self) -> bool:
        controller = self._controller()
        return controller is None or not controller.screen.is_at_rest()

    def do(self, line: str) -> None:
        if controller := self._controller():
            controller.enter(line)

    def say(self, text: str) -> None:
        self._shell.say(text)
        self._shell.wake()

    def repaint(self) -> None:
        self._shell.wake()
