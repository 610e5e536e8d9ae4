"""A view in, a Discord message out; delivering it; and routing what players press."""
