//! Files and folders as people really have them.
