function mpc = two_bus
% A made-up example whose P-V curve can be worked out by hand: a source at 1 pu feeds one load
% through two like lines.
mpc.version = '2';
mpc.baseMVA = 100;

% number, kind, load MW, load Mvar, shunt MW, shunt Mvar, area, voltage, angle, kV, zone, highest and lowest voltage
mpc.bus = [
  1 3   0  0 0 0 1       1     0 230 1 1.1 0.9;
  2 1 100 25 0 0 1 0.94747 -5.75 230 1 1.1 0.9;
];

% bus, MW, Mvar, most and least Mvar, set voltage, MVA base, in service, most and least MW
mpc.gen = [
  1 102.4 36.8 999 -999 1 100 1 300 0;
];

% from, to, resistance, reactance, charging, three ratings, tap, shift, in service
mpc.branch = [
  1 2 0.04 0.2 0 120 0 0 0 0 1;
  1 2 0.04 0.2 0 120 0 0 0 0 1;
];
