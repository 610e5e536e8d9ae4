"""Getting each table's messages onto Discord, whatever goes wrong on the way."""
