// Package lab plays the lab's challenges in a browser, and runs the wrapper on stdio.
package lab
