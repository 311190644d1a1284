"""What transcribers write beside the words in any format: speaker labels, times and markup."""
