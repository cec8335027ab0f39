// A game's link has the same form for a server and for the app. Here it leads into the shell.
location.replace(`../#receive${location.hash}`);
