function lambda = bisection(mpc, limited, options)
% The greatest loading that plain power flows reach, in steps that halve when one fails. It has no
% continuation, and so shares no method with LossLab or with runcpf.
  define_constants;
  [slack, state.pv] = bustypes(mpc.bus, mpc.gen);
  at_bus = @(column) accumarray(mpc.gen(:, GEN_BUS), mpc.gen(:, column), [rows(mpc.bus), 1]) / mpc.baseMVA;
  grid = struct('y', makeYbus(mpc), 'slack', slack, 'limited', limited, 'options', options, ...
                'load', (mpc.bus(:, PD) + 1j * mpc.bus(:, QD)) / mpc.baseMVA, ...
                'p', at_bus(PG), 'most', at_bus(QMAX), 'least', at_bus(QMIN));
  grid.set = mpc.bus(:, VM);
  held = ismember(mpc.gen(:, GEN_BUS), [slack; state.pv]);
  grid.set(mpc.gen(held, GEN_BUS)) = mpc.gen(held, VG);
  state.q = at_bus(QG);
  state.v = grid.set .* exp(1j * deg2rad(mpc.bus(:, VA)));
  [state, solved] = settle(grid, state, 1, false);
  lambda = merge(solved, 1, NaN);
  step = 0.002;
  while solved && step > 1e-8
    [next, reached] = settle(grid, state, lambda + step, true);
    % Which generators stay at a limit depends on the path, so steps with a switch are short.
    if reached && (numel(next.pv) == numel(state.pv) || step <= 0.002)
      state = next;
      lambda += step;
      step = min(1.3 * step, 0.02 * lambda);
    else
      step /= 2;
    end
  end
end

function [state, solved] = settle(grid, state, lambda, strict)
% Solves, and holds generators at the limits that they pass. Where `strict`, one that has just
% reached its maximum may not end above its set voltage: that solution lies past the collapse.
  side = zeros(size(state.v));
  do
    pq = setdiff((1:numel(state.v))', [grid.slack; state.pv]);
    injection = lambda * (grid.p - grid.load) + 1j * state.q;
    [state.v, solved] = newtonpf(grid.y, @(~) scheduled(injection), state.v, grid.slack, state.pv, pq, ...
                                 mpoption(grid.options, 'pf.nr.max_it', merge(strict, 12, 30)));
    q = imag(state.v .* conj(grid.y * state.v) + lambda * grid.load);
    over = state.pv(grid.limited & q(state.pv) > grid.most(state.pv) + 1e-6);
    under = state.pv(grid.limited & q(state.pv) < grid.least(state.pv) - 1e-6);
    state.q([over; under]) = [grid.most(over); grid.least(under)];
    side([over; under]) = [ones(size(over)); -ones(size(under))];
    state.pv = setdiff(state.pv, [over; under])(:);
  until ~solved || isempty([over; under])
  solved = solved && ~(strict && any(side .* (abs(state.v) - grid.set) > 0));
end

function [injection, slope] = scheduled(injection)
  slope = sparse(numel(injection), numel(injection));
end
