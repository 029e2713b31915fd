"""From files and pipes to one record for each event, in bounded memory."""
