"""The presenter of every game that the bot offers."""

from bot.ui.identity.presenter import IdentityPresenter
from bot.ui.peeker.presenter import PeekerPresenter
from bot.ui.presenter import Presenters

PRESENTERS: Presenters = {"identity": IdentityPresenter(), "peeker": PeekerPresenter()}
