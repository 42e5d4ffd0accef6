"""`pacsym audit`: is a pasted bound valid?"""
