"""What is found out beforehand so that scores can be trusted: secrets, free cases and unjudged effects."""
