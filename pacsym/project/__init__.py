"""What an author does with files that are checked: lock, diff, mutate and watch them."""
