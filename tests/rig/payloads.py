"""The least of Discord's objects that discord.py accepts."""

import discord

BOT_ID = 4242
TIMESTAMP = "2026-01-01T00:00:00+00:00"
PERMISSIONS = str(discord.Permissions.text().value | discord.Permissions(view_channel=True).value)


def name_of(user_id):
    return f"P{user_id}"


def user(user_id):
    return {
        "id": str(user_id),
        "username": name_of(user_id),
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == BOT_ID,
    }


def member(user_id):
    return {
        "user": user(user_id),
        "roles": [],
        "joined_at": TIMESTAMP,
        "flags": 0,
        "permissions": PERMISSIONS,
    }


def channel(channel_id):
    return {"id": str(channel_id), "type": 0, "name": "cards", "position": 0, "permission_overwrites": []}


def guild(guild_id, channel_ids):
    return {
        "id": str(guild_id),
        "name": "Stand-in",
        "owner_id": "1",
        "member_count": 1,
        "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": PERMISSIONS}],
        "members": [member(BOT_ID)],
        "channels": [channel(channel_id) for channel_id in channel_ids],
    }


def application():
    return {
        "id": str(BOT_ID),
        "name": "Blindcard",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
    }


def message(sent, guild_id):
    attachments = [
        {"id": str(sent.id), "filename": name, "size": size, "url": "", "proxy_url": ""}
        for name, size in sent.files
    ]
    return {
        "id": str(sent.id),
        "channel_id": str(sent.channel_id),
        **({"guild_id": str(guild_id)} if guild_id else {}),
        "author": user(BOT_ID),
        "content": sent.content,
        "components": sent.components,
        "flags": sent.flags,
        "attachments": attachments,
        "timestamp": TIMESTAMP,
        "edited_timestamp": None,
        "type": 0,
        **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
        **{name: [] for name in ("embeds", "mentions", "mention_roles")},
    }


def interaction(sent, guild_id, data, source):
    return {
        "id": str(sent.id),
        "application_id": str(BOT_ID),
        "type": 3 if source else 2,
        "token": str(sent.id),
        "version": 1,
        "guild_id": str(guild_id),
        "channel": channel(sent.channel_id),
        "member": member(sent.user_id),
        "app_permissions": PERMISSIONS,
        "attachment_size_limit": 10_000_000,
        "data": data,
        **({"message": message(source, guild_id)} if source else {}),
    }


def command(name, options):
    root, *subcommands = name.split()
    kinds = {str: 3, int: 4, bool: 5}
    nested = [{"name": key, "type": kinds[type(value)], "value": value} for key, value in options.items()]
    for subcommand in subcommands:
        nested = [{"name": subcommand, "type": 1, "options": nested}]
    return {"id": "1", "name": root, "type": 1, "options": nested}
