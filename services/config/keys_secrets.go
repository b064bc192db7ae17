package config

// SecretsDir is where an executor finds the secrets that runs may name without giving a value.
var SecretsDir = define(Key{Name: "secrets_dir", Reader: Operator, kind: path,
	Help: "a folder of secrets that runs may name: the files NAME, NAME.origins and NAME.owners"})
