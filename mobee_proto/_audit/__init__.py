"""`audit`: from any heap of events to what happened to each job."""
