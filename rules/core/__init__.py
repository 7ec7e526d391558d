"""What any game needs: drafts, events, facts, words, names, the roster and limits."""
