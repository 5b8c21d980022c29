package api

// Routes lets tests be made from the table.
var Routes = routes
