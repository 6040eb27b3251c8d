"""What pages show and the rules do not know: the party's rows, links, sentences and graphs."""
