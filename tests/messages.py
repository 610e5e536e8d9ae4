"""Reading a message's components the way a player reads the screen."""

from simcord.components import walk_components

BUTTON, MENU, TEXT, GALLERY, FILE = 2, 3, 10, 12, 13


class Readable:
    content = ""
    components = ()

    def parts(self, kind):
        found = [dict(part) for part in walk_components(self.components) if part["type"] == kind]
        for part in found:
            for key in part.keys() & {"content", "label"}:
                part[key] = part[key].replace("\ufe0e", "")  # invisible; it asks for a suit as text
        return found

    @property
    def text(self):
        return "\n".join(filter(None, [self.content, *(part["content"] for part in self.parts(TEXT))]))

    @property
    def labels(self):
        return [button["label"] for button in self.parts(BUTTON)]

    @property
    def menus(self):
        return self.parts(MENU)

    @property
    def alt(self):
        return " ".join(item["description"] for part in self.parts(GALLERY) for item in part["items"])

    def button_id(self, label):
        return next(button["custom_id"] for button in self.parts(BUTTON) if button["label"] == label)

    def menu_with(self, value):
        return next(
            menu["custom_id"] for menu in self.menus if value in [o["value"] for o in menu["options"]]
        )
