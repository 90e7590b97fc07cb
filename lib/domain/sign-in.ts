export const LOGIN_FAILED = 'Usuario o contraseña incorrectos';
export const PASSWORD_MIN_LENGTH = 8;
