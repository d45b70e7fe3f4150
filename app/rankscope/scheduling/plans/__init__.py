"""Plans: commands that run wave by wave, each on the cards that it leases."""
