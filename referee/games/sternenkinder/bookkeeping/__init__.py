"""The sums and bookings that every chapter of the rules shares: income, prices, points, wars and endings."""
